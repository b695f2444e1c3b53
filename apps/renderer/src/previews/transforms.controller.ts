import * as api from '@hookyard/contracts';
import { Operation } from '@hookyard/platform';
import { Controller, Get } from '@nestjs/common';

@Controller('v1/transforms')
export class TransformsController {
  @Get()
  @Operation('listTransforms', 'Ready transforms, such as a Slack message', 'read', 200, api.readyTransforms)
  list(): { items: api.ReadyTransform[] } {
    return { items: api.READY_TRANSFORMS };
  }
}
