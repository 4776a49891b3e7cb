export const quotesResolvers = [] as const;
