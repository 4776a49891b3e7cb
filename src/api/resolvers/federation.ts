export const federationResolvers = [] as const;
