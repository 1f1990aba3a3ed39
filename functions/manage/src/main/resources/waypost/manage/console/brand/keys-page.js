import { header } from "../ui/layout.js";
import { keyTable, newKeyButton } from "./keys.js";

export default function keysPage() {
  return [
    header("Keys", { lede: "Give each person and each program a key of its own.", actions: newKeyButton("/keys") }),
    keyTable("/keys"),
  ];
}
