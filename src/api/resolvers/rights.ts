export const rightsResolvers = [] as const;
