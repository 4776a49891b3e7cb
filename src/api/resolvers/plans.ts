export const plansResolvers = [] as const;
