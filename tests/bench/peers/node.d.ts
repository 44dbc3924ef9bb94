// The little of Node.js that the peer uses.
declare const process: {argv: string[]};
declare const performance: {now(): number};
declare const console: {log(text: string): void};
