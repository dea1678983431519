// A small replay. For 100 s, Ann walks east at one unit a second, and the other stands still, further south.

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Writes walk.kineo, and a config in which Ann is red and the other is green. */
export function packWalk(desk) {
  const rows = Array.from(
    { length: 1001 },
    (_, tick) => `${tick / 10},Ann,${tick / 10},0,0,-90\n${tick / 10},${MARKUP},50,0,20,0`,
  );
  desk.write("walk.csv", ["time,entity,x,y,z,yaw", ...rows].join("\n"));
  desk.write("events.csv", "time,kind,entity,other\n42.25,wave,Ann,");
  desk.write(
    "schema.toml",
    "[tracks.walk.fields]\nposition = { kind = 'vec3', tolerance = 0.05, columns = ['x', 'y', 'z'] }\nyaw = { kind = 'angle', tolerance = 0.5 }",
  );
  desk.write("kineo.toml", "[viewer]\nghost_colours = ['#00ff00', '#ff0000']\ntrail_seconds = 0");
  desk.kineo(
    "pack walk.csv --schema schema.toml --events events.csv -o walk.kineo --meta map=field --meta participants=ann",
  );
}

/** The labels' ids follow the order of their names. */
export const [OTHER, ANN] = [0, 1];
