/** The subject of a notice about something whose row may be deleted later: its name for people, its id for programs. */
export function namedSubject(name: string | null, id: string): string {
  return name ? `${name} (${id})` : id;
}

/** Empty for a subject that is only an id. */
export function nameInSubject(subject = ""): string {
  return subject.replace(/(^| \()[a-z]+_[0-9a-f]{24}\)?$/, "");
}
