// A yaw or a pitch that was recorded as a float has no unit, so the viewer may be misreading it.

import { make } from "../dom.js";
import { say } from "../look.js";

const ANGLE_ROLES = ["yaw", "pitch"];

/** Returns a caution for each such field of a track. @param {import("../api.js").Track} track */
export function bareAngleCautions({ fields, roles }) {
  const angles = roles.flatMap(({ role, field }) =>
    field !== null && ANGLE_ROLES.includes(role) ? fields[field] : [],
  );
  const bare = angles.filter(({ kind }) => kind === "float");
  return bare.map(({ name }) => make("p", { className: "caution" }, say("bare_angle", { field: name })));
}
