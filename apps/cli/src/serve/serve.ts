import { LOOPBACK } from '@hookyard/endpoint';
import { Lifetime, type Service, type Settings, startServices } from '@hookyard/platform';
import { demoLink, routeSampleIn, runSample } from '../sample/sample.js';
import { givenSettings } from './given-settings.js';
import { prepareInstallation } from './installation.js';
import { chooseLayout } from './processes/choose-layout.js';
import { services, servicesNamed } from './services.js';
import type { Serving } from './serving.js';
import { welcome } from './welcome.js';

export interface ServeOptions {
  local?: boolean;
}

async function start(chosen: Service[], settings: Settings, lifetime: Lifetime): Promise<Serving> {
  const layout = await chooseLayout(chosen, settings);
  if (layout.length > 1) return (await import('./processes/spread.js')).spread(layout, settings, lifetime);
  const { app, url } = await startServices(chosen, settings, lifetime, services);
  return { url, workers: [], routeSample: (route) => routeSampleIn(app, route) };
}

export function serve(names: string[], { local = false }: ServeOptions): Promise<never> {
  return Lifetime.run(async (lifetime) => {
    const chosen = names.length === 0 ? services : servicesNamed(names);
    const given = givenSettings(process.env);
    if (local) given.HOOKYARD_ALLOW_TARGETS = [...given.HOOKYARD_ALLOW_TARGETS, ...LOOPBACK];
    const installation = await prepareInstallation(given, chosen, lifetime);
    const { settings, folder, embedded } = installation;
    const { url, workers, routeSample } = await start(chosen, settings, lifetime);
    lifetime.signal.addEventListener('abort', () => console.log('Stopping.'));
    const runsAll = chosen.length === services.length;
    const hasDemo = folder && embedded && runsAll;
    const sample = hasDemo && (await runSample({ url, settings, folder, routeSample, lifetime }));
    const link = hasDemo ? await demoLink({ url, settings, lifetime }) : undefined;
    console.log(
      welcome({
        given,
        installation,
        url,
        workers,
        link,
        names: runsAll ? [] : names,
        sample: sample === true,
      }),
    );
  });
}
