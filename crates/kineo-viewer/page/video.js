// A span as a video. Each frame is fetched, drawn and encoded in turn, so a slow machine takes longer and drops none.

import * as media from "./vendor/mediabunny.js";
import { MOST_SHOWN, Ticker } from "./events/ticker.js";
import { clock, look } from "./look.js";
import { font, make, prepare } from "./dom.js";
import { Picture } from "./picture/picture.js";
import { Refusal } from "./api.js";
import { placedIn } from "./picture/ghosts.js";
import { textOf } from "./events/sentence.js";

/** @typedef {import("./watch.js").Watch} Watch */

const FRAMES_PER_SECOND = 30;
/** It has 1280 by 720 pixels, and its text is a little larger than the page's. */
const SIZE = { width: 1024, height: 576, ratio: 1.25 };
const PIXELS = { width: SIZE.width * SIZE.ratio, height: SIZE.height * SIZE.ratio };
/** The video is made in memory. */
const MOST_FRAMES = 10 * 60 * FRAMES_PER_SECOND;
const BATCH = 30;
const [MARGIN, LINE_HEIGHT] = [14, 20];

/** Draws the page's picture, with its scoreboard, its notice, its events and its clock. */
class Studio {
  canvas = make("canvas", PIXELS);

  /** @param {Watch} watch */
  constructor(watch) {
    this.watch = watch;
    this.selected = watch.selected;
    this.account = watch.account;
    this.picture = new Picture(watch, watch.camera.copy());
    this.ticker = new Ticker(watch);
  }

  /** @param {import("./api.js").Frame} frame */
  async draw(frame) {
    const { watch, picture, ticker } = this;
    await picture.trails.stretches.complete(() => picture.trails.around(frame));
    const events = await ticker.stretches.complete(() => ticker.at(frame.time, MOST_SHOWN, false));

    const placed = placedIn(frame);
    watch.cast.meet(placed);
    this.selected = watch.cast.successor(frame, this.selected, this.account);
    picture.draw(frame, SIZE, this.selected, placed);
    const { pen, width, height } = prepare(this.canvas, SIZE);
    pen.fillStyle = look.colours.background;
    pen.fillRect(0, 0, width, height);
    if (picture.isSolid) pen.drawImage(picture.back, 0, 0, width, height);
    pen.drawImage(picture.front, 0, 0, width, height);

    Object.assign(pen, {
      font: font(15, 500),
      lineWidth: 4,
      strokeStyle: look.colours.background,
      fillStyle: look.colours.text,
    });
    /** @type {(text: string, align: CanvasTextAlign, x: number, y: number) => void} */
    const write = (text, align, x, y) => {
      pen.textAlign = align;
      pen.strokeText(text, x, y, width - 2 * MARGIN);
      pen.fillText(text, x, y, width - 2 * MARGIN);
    };
    const scores = watch.stage.scoreboard.items(frame, placed).map(({ name, text }) => `${name} ${text}`);
    write(scores.join("   ·   "), "center", width / 2, MARGIN + LINE_HEIGHT / 2);
    const notice = watch.stage.noticeOf(frame, placed, this.selected, picture.camera.isFollowing);
    write(notice, "center", width / 2, MARGIN + 2 * LINE_HEIGHT);
    write(clock(frame.time), "start", MARGIN, height - MARGIN);
    events
      .toReversed()
      .forEach((event, line) =>
        write(textOf(watch, event), "end", width - MARGIN, height - MARGIN - line * LINE_HEIGHT),
      );
  }
}

/**
 * Films at the speed that is chosen, with the camera as it is.
 * @param {Watch} watch @param {number[]} span @param {AbortSignal} signal @param {(share: number) => void} report
 */
export async function film(watch, [from, to], signal, report) {
  const step = (1e6 * Math.abs(watch.speed)) / FRAMES_PER_SECOND;
  const count = Math.max(1, Math.round((to - from) / step));
  if (count > MOST_FRAMES) throw new Refusal("video_length", "");
  const quality = new media.Quality("high");
  const codec = await media.getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { ...PIXELS, quality });
  if (!codec) throw new Refusal("no_video", "");

  const studio = new Studio(watch);
  await studio.picture.start(signal);
  const format = codec === "avc" ? new media.Mp4OutputFormat() : new media.WebMOutputFormat();
  const output = new media.Output({ format, target: new media.BufferTarget() });
  const source = new media.CanvasSource(studio.canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate: FRAMES_PER_SECOND });
  const aborted = new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

  const filmAll = async () => {
    await output.start();
    for (let done = 0; done < count;) {
      const batch = {
        time: Math.round(from + done * step),
        step: Math.round(step),
        count: Math.min(BATCH, count - done),
      };
      for (const frame of await watch.askOrFail(
        "frames",
        { ...batch, unbroken: true, entity: studio.selected },
        signal,
      )) {
        await studio.draw(frame);
        await source.add(done / FRAMES_PER_SECOND, 1 / FRAMES_PER_SECOND);
        report(++done / count);
      }
    }
    await output.finalize();
  };
  try {
    await Promise.race([filmAll(), aborted]);
  } catch (error) {
    await output.cancel();
    throw signal.aborted || error instanceof Refusal ? error : new Refusal("video", String(error));
  }
  return { blob: new Blob([output.target.buffer ?? ""], { type: format.mimeType }), extension: format.fileExtension };
}
