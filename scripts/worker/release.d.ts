/** The name of the release, which its page holds too. */
declare const RELEASE: string;
/** The addresses of all that the page may load. */
declare const FILES: string[];
