import { ConfigurableModuleBuilder, Module } from '@nestjs/common';
import { Hookyard, type HookyardOptions } from '../index.js';

const { ConfigurableModuleClass, MODULE_OPTIONS_TOKEN } = new ConfigurableModuleBuilder<HookyardOptions>()
  .setClassMethodName('forRoot')
  .setExtras({}, (definition) => ({ ...definition, global: true }))
  .build();

/** Provides `Hookyard` to the whole application, from `forRoot` or `forRootAsync`. */
@Module({
  providers: [
    {
      provide: Hookyard,
      inject: [MODULE_OPTIONS_TOKEN],
      useFactory: (options: HookyardOptions) => new Hookyard(options),
    },
  ],
  exports: [Hookyard],
})
export class HookyardModule extends ConfigurableModuleClass {}
