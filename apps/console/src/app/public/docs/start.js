const root = document.baseURI.replace(/\/$/, '');
const answer = await fetch(`${root}/openapi.json`);

if (answer.ok) {
  globalThis.SwaggerUIBundle({
    dom_id: '#reference',
    // "Try it out" must call the address that the browser knows, whatever proxy stands between.
    spec: { ...(await answer.json()), servers: [{ url: root }] },
    validatorUrl: null,
    defaultModelsExpandDepth: 0,
  });
} else {
  document.getElementById('reference').textContent = `/openapi.json answered ${answer.status}.`;
}
