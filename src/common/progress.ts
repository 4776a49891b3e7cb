/** Told how far a named stage of long work has come. */
export type Progress = (stage: string, done: number, total: number) => void;

export const silently: Progress = () => undefined;
