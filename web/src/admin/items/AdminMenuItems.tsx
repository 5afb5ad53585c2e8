import { useViewer } from "../../auth/viewer";
import type { ActionableItem, ItemKind } from "../../catalog/ItemActions";
import { lazyPage } from "../../ui/lazyPage";

const CorrectionItems = lazyPage(async () => (await import("./CorrectionItems")).CorrectionItems);

/** The entries of an item's menu that only admins get, and only they fetch the code for. */
export function AdminMenuItems(props: { kind: ItemKind; item: ActionableItem }) {
  return useViewer().isAdmin && <CorrectionItems {...props} />;
}
