export const eventsResolvers = [] as const;
