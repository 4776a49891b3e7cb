export const ratingsResolvers = [] as const;
