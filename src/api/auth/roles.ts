export const ROLES = ["pricing", "underwriter", "customer", "ingest", "admin"] as const;
export type Role = (typeof ROLES)[number];

/** Who may do what. Which vehicles a customer sees is decided in the loaders. */
export const May = {
  readVehicles: ["pricing", "underwriter", "customer", "admin"],
  readTripsAndClaims: ["underwriter", "customer", "admin"],
  readPositions: ["customer", "admin"],
  askForExclusions: ["customer", "admin"],
  grantExclusions: ["underwriter", "admin"],
  readTheBook: ["pricing", "underwriter", "admin"],
  issueQuotes: ["pricing", "underwriter", "admin"],
  exportData: ["customer", "admin"],
  write: ["ingest", "admin"],
  operate: ["admin"],
} satisfies Record<string, Role[]>;

/** The holder of a good token. */
export class Viewer {
  private readonly roles: Role[];

  constructor(
    readonly subject: string | undefined,
    claimedRoles: readonly unknown[],
  ) {
    const roles = ROLES.filter((role) => claimedRoles.includes(role));
    // Staff see every vehicle, so a customer's right to positions must not come along.
    const isStaff = roles.some((role) => (May.readTheBook as Role[]).includes(role));
    this.roles = roles.filter((role) => role !== "customer" || (!isStaff && subject));
  }

  may(roles: readonly Role[]): boolean {
    return this.roles.some((role) => roles.includes(role));
  }

  /** For the record of who did what. */
  get name(): string {
    return this.subject ?? this.roles.join("+");
  }

  get asReader(): { name: string; isHolder: boolean } {
    return { name: this.name, isHolder: this.may(["customer"]) };
  }
}
