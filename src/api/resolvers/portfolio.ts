export const portfolioResolvers = [] as const;
