export const safetyResolvers = [] as const;
