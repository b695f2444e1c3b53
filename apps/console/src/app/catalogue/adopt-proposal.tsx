import { useNavigate } from 'react-router';
import { useUncachedRead } from '../data/queries';
import { Payload } from '../json/payload';
import { useLinks } from '../navigation/paths';
import { useSession } from '../session/session';
import { ActionModal } from '../ui/action-modal';
import { counted } from '../ui/amounts';
import { CheckField } from '../ui/fields';
import { Modal } from '../ui/modal';
import { Loaded } from '../ui/states';
import { findType } from './event-type';

/** Shows the schema that a type's latest events have in common, and puts it into the catalogue. */
export function AdoptProposal({ name }: { name: string }) {
  const navigate = useNavigate();
  const links = useLinks();
  const { account, may } = useSession();
  const query = useUncachedRead(['proposal', name], (api) =>
    api.get('/v1/catalogue/proposal', { query: { type: name } }),
  );
  const title = `A schema for ${name}`;
  if (!query.data)
    return (
      <Modal title={title} wide>
        <Loaded query={query}>{() => null}</Loaded>
      </Modal>
    );
  const { schema, example, exampleEvent, samples } = query.data;
  const about = `It is proposed from ${counted(samples, 'recent event')} of this type.`;
  const shown = (
    <div className="columns">
      <Payload label="Proposed schema" text={schema.text} />
      <Payload label="Example" text={example.text} />
    </div>
  );
  if (!may('admin'))
    return (
      <Modal title={title} about={about} wide>
        {shown}
      </Modal>
    );
  return (
    <ActionModal
      title={title}
      about={`${about} It is not enforced, and you can edit it afterwards.${account === undefined ? ' All accounts will share it.' : ''}`}
      wide
      verb="Add to the catalogue"
      act={async (api, values) => {
        // A PUT replaces the whole type, so what it has already is sent again.
        const { description, deprecated, examples = [] } = (await findType(api, name)) ?? {};
        const added = values.text('example') && examples.length === 0 ? [example] : examples;
        return api.put('/v1/event-types/{name}', {
          path: { name },
          body: { description, deprecated, schema, examples: added },
        });
      }}
      done="It is in the catalogue."
      then={() => navigate(links.eventType(name))}
    >
      {shown}
      <CheckField
        name="example"
        label="Keep the example, if the type has none"
        defaultChecked={exampleEvent === null}
        hint={
          exampleEvent
            ? "It is a real event's data. It would be in tests and in the OpenAPI download, and stay if that event is erased."
            : 'It is made up.'
        }
      />
    </ActionModal>
  );
}
