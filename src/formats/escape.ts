/** Control characters, bidirectional overrides, and characters that are illegal in XML. */
const CONTROL_CHARACTER = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Replaces each control character with its JSON escape, so that a name cannot inject sequences. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    CONTROL_CHARACTER,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
