/** What a service's process serves at `/metrics`. */
export async function metricsOf(installation, service) {
  const headers = { authorization: `Bearer ${installation.env.HOOKYARD_OPERATOR_KEY}` };
  return (await fetch(`${installation.urlOf(service)}/metrics`, { headers })).text();
}
