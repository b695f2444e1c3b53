/** The console's address, which is also the API's. It ends with a slash. */
export const ROOT = document.baseURI;

// The server sends a relative <base>. It is made absolute here, because it would otherwise change with each navigation.
document.querySelector('base')?.setAttribute('href', ROOT);
