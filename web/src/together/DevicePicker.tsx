import { useMutation } from "@tanstack/react-query";
import { Laptop, type LucideIcon, Smartphone, Tv } from "lucide-react";
import { type DevicePlatform, MyDevicesDocument } from "../api/generated";
import { useApiQuery } from "../api/hooks";
import { Row } from "../ui/Row";
import { InlineError, Loaded } from "../ui/states";
import { thisDeviceId } from "./identity";
import { useRefetchEvery } from "./useRefetchEvery";

export function deviceIcon(platform: DevicePlatform): LucideIcon {
  if (platform === "ANDROID_TV") return Tv;
  return platform === "ANDROID" || platform === "IOS" ? Smartphone : Laptop;
}

export function useDevices() {
  return useRefetchEvery(5000, useApiQuery(MyDevicesDocument, {}));
}

interface DevicePickerProps {
  onPick: (device: { deviceId: string; name: string }) => Promise<void>;
}

/** The viewer's other devices that are online. */
export function DevicePicker({ onPick }: DevicePickerProps) {
  const pick = useMutation({ mutationFn: onPick });
  return (
    <Loaded query={useDevices()}>
      {({ myDevices }) => {
        const others = myDevices.filter(
          ({ online, deviceId }) => online && deviceId !== thisDeviceId,
        );
        if (others.length === 0) {
          return <small>No other device is online. Open Playhouse on one, signed in as you.</small>;
        }
        return (
          <>
            <ul className="rows">
              {others.map((device) => (
                <Row key={device.deviceId} icon={deviceIcon(device.platform)} title={device.name}>
                  <button
                    type="button"
                    className="button"
                    aria-label={`Play there: ${device.name}`}
                    aria-busy={pick.isPending}
                    onClick={() => pick.isPending || pick.mutate(device)}
                  >
                    Play there
                  </button>
                </Row>
              ))}
            </ul>
            <InlineError error={pick.error} />
          </>
        );
      }}
    </Loaded>
  );
}
