import type { WatchedFileFragment } from "../api/generated";
import { browserSupport } from "./browserSupport";
import { type Choices, type Selection, type Settings, select } from "./choices";
import { chooseDeliveries, type Delivery } from "./deliveries";
import { Observable } from "./Observable";
import { supplyFile } from "./supply";
import { type Clip, clipAt, fileTime, type Version, versionTime } from "./versions";

/** Times are seconds into the version, whichever of its files is playing. */
export interface PlaybackState {
  position: number;
  duration: number;
  bufferedUntil: number;
  /** Whether the video has reached the place it was to start from. */
  started: boolean;
  paused: boolean;
  waiting: boolean;
  ended: boolean;
  volume: number;
  muted: boolean;
  speed: number;
  clip: Clip<WatchedFileFragment>;
  choices: Choices;
  selection: Selection;
  delivery?: Delivery;
  /** By how much subtitles must be late to match the picture. */
  pictureDelay: number;
  failure?: string;
}

export type Start = Pick<PlaybackState, "position" | "paused" | "choices">;

const UNDECODABLE = "This browser cannot decode the video, even after converting it.";
const NEEDS_TRANSCODING = "This video needs transcoding, which is turned off in your settings.";

/** A clip that stops this many seconds before its file does is cut short by the player. */
const SLICE_TOLERANCE = 1;

const clamp = (value: number, max: number) => Math.min(Math.max(value, 0), max);

/** Plays a version in a video element as one timeline, across its files and deliveries. */
export class Playback extends Observable<PlaybackState> {
  #supply = new AbortController();
  /** Until then the element's clock says nothing about the viewer's place. */
  #sourceReady = false;

  constructor(
    readonly video: HTMLVideoElement,
    readonly version: Version<WatchedFileFragment>,
    readonly settings: Settings,
    start: Start,
  ) {
    const clip = clipAt(version, start.position);
    super({
      ...start,
      duration: version.duration,
      bufferedUntil: 0,
      pictureDelay: 0,
      started: false,
      waiting: true,
      ended: false,
      volume: video.volume,
      muted: video.muted,
      speed: video.defaultPlaybackRate,
      clip,
      selection: select(clip.file, start.choices, settings),
    });
    this.#load(start.position);
  }

  setPaused(paused: boolean) {
    this.update({ paused });
    if (this.state.ended && !paused) this.#load(0);
    else this.#applyPaused();
  }

  togglePlay() {
    this.setPaused(!this.state.paused);
  }

  seek(target: number) {
    const { duration, clip } = this.state;
    const position = clamp(target, duration);
    if (duration > 0 && position === duration) {
      this.#end();
    } else if (this.#sourceReady && clipAt(this.version, position) === clip) {
      this.video.currentTime = fileTime(clip, position);
      this.update({ position, ended: false });
    } else {
      this.#load(position);
    }
  }

  skip(seconds: number) {
    this.seek(this.state.position + seconds);
  }

  setVolume(volume: number) {
    this.video.volume = clamp(volume, 1);
    this.video.muted = volume <= 0;
  }

  toggleMute() {
    this.video.muted = !this.video.muted;
  }

  setSpeed(speed: number) {
    // Each new source starts at the default rate.
    this.video.defaultPlaybackRate = speed;
    this.video.playbackRate = speed;
    this.update({ speed });
  }

  /** Interrupts the picture only if the choice needs another delivery. */
  choose(change: Choices) {
    const before = JSON.stringify(this.#deliveries());
    const choices = { ...this.state.choices, ...change };
    this.update({ choices, selection: select(this.state.clip.file, choices, this.settings) });
    if (JSON.stringify(this.#deliveries()) !== before) this.retry();
  }

  retry() {
    this.#load(this.state.position);
  }

  stop() {
    this.#supply.abort();
    this.#sourceReady = false;
  }

  #deliveries(): Delivery[] {
    const { clip, selection } = this.state;
    return chooseDeliveries(clip.file, selection, this.settings, browserSupport);
  }

  #load(position: number) {
    this.stop();
    this.#supply = new AbortController();
    const clip = clipAt(this.version, position);
    const selection = select(clip.file, this.state.choices, this.settings);
    this.update({ position, clip, selection, ended: false, failure: undefined });
    supplyFile({
      video: this.video,
      fileId: clip.file.id,
      deliveries: this.#deliveries(),
      place: () => fileTime(clip, this.state.position),
      signal: this.#supply.signal,
      onAttach: (signal) => this.#followElement(signal),
      onDelivery: (delivery) => this.update({ delivery }),
      onPictureDelay: (pictureDelay) => this.update({ pictureDelay }),
      onFailure: (failure = this.settings.transcode ? UNDECODABLE : NEEDS_TRANSCODING) => {
        this.stop();
        this.update({ failure, waiting: false });
      },
    });
  }

  #followElement(signal: AbortSignal) {
    const { video } = this;
    const on = (events: (keyof HTMLMediaElementEventMap)[], listener: () => void) => {
      for (const event of events) video.addEventListener(event, listener, { signal });
    };
    this.#sourceReady = false;
    this.update({ bufferedUntil: 0, pictureDelay: 0, waiting: true });

    on(["canplay", "seeked"], () => {
      if (video.seeking) return;
      const isNewSource = !this.#sourceReady;
      if (isNewSource) this.#applyPaused();
      this.#sourceReady = true;
      this.update({ started: true, waiting: false });
      if (isNewSource && this.state.paused) this.announce("milestone");
    });
    on(["waiting", "seeking"], () => this.update({ waiting: true }));
    on(["playing"], () => this.update({ waiting: false }));
    on(["timeupdate", "progress"], () => this.#readClock());
    on(["volumechange"], () => this.update({ volume: video.volume, muted: video.muted }));
    on(["play", "pause"], () => {
      // The element also pauses at the end of each file and at an error, unasked by the viewer.
      if (!video.ended && !video.error) this.update({ paused: video.paused });
    });
    on(["play", "pause", "seeked"], () => this.announce("milestone"));
    on(["ended"], () => this.#finishClip());
  }

  #readClock() {
    const { clip, ended } = this.state;
    if (!this.#sourceReady || ended) return;
    const { currentTime, duration: fileDuration, buffered } = this.video;
    let bufferedEnd = currentTime;
    for (let range = 0; range < buffered.length; range++) {
      if (buffered.start(range) <= currentTime) bufferedEnd = buffered.end(range);
    }
    const duration = this.version.duration || versionTime(clip, fileDuration);
    this.update({
      duration,
      position: clamp(versionTime(clip, currentTime), duration),
      bufferedUntil: versionTime(clip, bufferedEnd),
    });

    const clipEnd = clip.startInFile + clip.duration;
    const isSlice = clip.duration > 0 && clipEnd < fileDuration - SLICE_TOLERANCE;
    if (isSlice && currentTime >= clipEnd) this.#finishClip();
  }

  #finishClip() {
    const { clips } = this.version;
    const next = clips[clips.indexOf(this.state.clip) + 1];
    if (next) this.#load(next.startInVersion);
    else this.#end();
  }

  #end() {
    if (this.state.ended) return;
    this.video.pause();
    this.update({ position: this.state.duration, paused: true, waiting: false, ended: true });
    this.announce("milestone");
  }

  #applyPaused() {
    if (this.state.paused) {
      this.video.pause();
      return;
    }
    this.video.play().catch((error: DOMException) => {
      // Without a click first, browsers refuse to start. Other refusals come as element events.
      if (error.name === "NotAllowedError") this.update({ paused: true });
    });
  }
}
