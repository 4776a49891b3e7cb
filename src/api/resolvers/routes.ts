export const routesResolvers = [] as const;
