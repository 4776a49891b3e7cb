export const styleResolvers = [] as const;
