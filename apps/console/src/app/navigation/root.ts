/** The console's address, which is also the API's. It ends with a slash. */
export const ROOT = document.baseURI;

// The server gives a relative base, whose meaning must not follow the app's navigation.
document.querySelector('base')?.setAttribute('href', ROOT);
