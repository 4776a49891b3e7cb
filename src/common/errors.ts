/** A failure that the user can mend. Its message is one sentence with the cause and the cure, safe to show anyone. */
export class UserError extends Error {}
