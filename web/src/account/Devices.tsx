import { Pencil } from "lucide-react";
import { RemoveDeviceDocument, RenameDeviceDocument } from "../api/generated";
import { useApiMutation } from "../api/hooks";
import { formatDate } from "../format";
import { deviceIcon, useDevices } from "../together/DevicePicker";
import { thisDeviceId } from "../together/identity";
import { DialogButton } from "../ui/DialogButton";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { RemoveButton } from "../ui/RemoveButton";
import { Row } from "../ui/Row";
import { Section } from "../ui/Section";
import { Loaded } from "../ui/states";

export function Devices() {
  return (
    <Section
      className="card"
      title="Devices"
      description="You can send what you play to any that is online."
    >
      <Loaded query={useDevices()}>
        {({ myDevices }) => (
          <ul className="rows">
            {myDevices.length === 0 && <li className="row muted">You have no devices yet.</li>}
            {myDevices.map(({ deviceId: id, name, platform, online, lastSeenAt }) => {
              const isThis = id === thisDeviceId;
              const presence = online ? "Online" : `Last seen ${formatDate(lastSeenAt)}`;
              return (
                <Row
                  key={id}
                  icon={deviceIcon(platform)}
                  title={name}
                  detail={isThis ? "This browser" : presence}
                >
                  {!isThis && (
                    <RemoveButton
                      operation={RemoveDeviceDocument}
                      id={id}
                      verb="Remove"
                      name={name}
                      consequence="It stays signed in, and returns to this list when it is next used. To sign it out, change your password."
                    />
                  )}
                  <DialogButton icon={Pencil} label={`Rename ${name}`} iconOnly>
                    {(close) => <Rename id={id} name={name} onDone={close} />}
                  </DialogButton>
                </Row>
              );
            })}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function Rename({ id, name, onDone }: { id: string; name: string; onDone: () => void }) {
  const rename = useApiMutation(RenameDeviceDocument, onDone);
  return (
    <Form
      status={rename}
      submitLabel="Rename"
      onSubmit={(field) => rename.mutate({ id, name: field("name") })}
    >
      <Field label="Name" name="name" defaultValue={name} autoComplete="off" />
    </Form>
  );
}
