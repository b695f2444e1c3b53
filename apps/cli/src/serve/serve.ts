import { Sender } from '@hookyard/delivery';
import { LOOPBACK } from '@hookyard/endpoint';
import { Lifetime, readSettings, startServices } from '@hookyard/platform';
import { demoLink, runSample } from '../sample/sample.js';
import { prepareInstallation } from './installation.js';
import { services } from './services.js';
import { welcome } from './welcome.js';

export interface ServeOptions {
  local?: boolean;
}

export function serve(names: string[], { local = false }: ServeOptions): Promise<never> {
  return Lifetime.run(async (lifetime) => {
    const chosen = services.filter(({ name }) => names.length === 0 || names.includes(name));
    const given = readSettings(process.env);
    if (local) given.HOOKYARD_ALLOW_TARGETS = [...given.HOOKYARD_ALLOW_TARGETS, ...LOOPBACK];
    const installation = await prepareInstallation(given, chosen, lifetime);
    const { settings, folder, embedded } = installation;
    const { app, url } = await startServices(chosen, settings, lifetime, services);
    lifetime.signal.addEventListener('abort', () => console.log('Stopping.'));
    const runsAll = chosen.length === services.length;
    const hasDemo = folder && embedded && runsAll;
    const sample = hasDemo && (await runSample({ url, settings, folder, sender: app.get(Sender), lifetime }));
    const link = hasDemo ? await demoLink({ url, settings, lifetime }) : undefined;
    console.log(
      welcome({ given, installation, url, link, names: runsAll ? [] : names, sample: sample === true }),
    );
  });
}
