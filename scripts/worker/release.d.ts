/** The name of the release, which its page holds too. */
declare const RELEASE: string;
/** All that the page may load: each address, with the hash of what belongs there. */
declare const FILES: Record<string, string>;
