import { UNREACHABLE_MESSAGE } from "../api/request";
import { browserSupport } from "./browserSupport";
import { chooseDeliveries } from "./deliveries";
import { attachSource, type Menus } from "./source";
import { type Clip, clipAt, type Version } from "./versions";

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
  menus: Menus;
  failure?: string;
}

/** `change` is any new state; a `milestone` is a start, pause, seek or end. */
type PlaybackEvent = "change" | "milestone";

const UNDECODABLE_MESSAGE = "This browser cannot decode the video, even after converting it.";

/** A clip that stops this many seconds before its file does is cut short by the player. */
const SLICE_TOLERANCE = 1;

const clamp = (value: number, max: number) => Math.min(Math.max(value, 0), max);

/** Plays a version in a video element as one timeline, across its files and deliveries. */
export class Playback {
  state: PlaybackState;
  readonly #video: HTMLVideoElement;
  readonly #version: Version;
  readonly #events = new EventTarget();
  #clip: Clip;
  #source = new AbortController();
  /** Until then the element's clock says nothing about the viewer's place. */
  #sourceReady = false;

  constructor(video: HTMLVideoElement, version: Version, startAt: number) {
    this.#video = video;
    this.#version = version;
    this.#clip = clipAt(version, startAt);
    this.state = {
      position: startAt,
      duration: version.duration,
      bufferedUntil: 0,
      started: false,
      paused: false,
      waiting: true,
      ended: false,
      volume: video.volume,
      muted: video.muted,
      menus: {},
    };
    this.#load(startAt);
  }

  /** Returns the function that stops listening. */
  on(event: PlaybackEvent, listener: () => void): () => void {
    this.#events.addEventListener(event, listener);
    return () => this.#events.removeEventListener(event, listener);
  }

  togglePlay() {
    if (this.state.ended) {
      this.#update({ paused: false });
      this.#load(0);
      return;
    }
    this.#update({ paused: !this.state.paused });
    this.#applyPaused();
  }

  seek(target: number) {
    const position = clamp(target, this.state.duration);
    if (this.#sourceReady && clipAt(this.#version, position) === this.#clip) {
      this.#video.currentTime = this.#fileTime(position);
      this.#update({ position, ended: false });
    } else {
      this.#load(position);
    }
  }

  skip(seconds: number) {
    this.seek(this.state.position + seconds);
  }

  setVolume(volume: number) {
    this.#video.volume = clamp(volume, 1);
    this.#video.muted = volume <= 0;
  }

  toggleMute() {
    this.#video.muted = !this.#video.muted;
  }

  retry() {
    this.#load(this.state.position);
  }

  stop() {
    this.#source.abort();
    this.#sourceReady = false;
  }

  #load(position: number, attempt = 0) {
    this.stop();
    this.#clip = clipAt(this.#version, position);
    const { file } = this.#clip;
    const delivery = chooseDeliveries(file, browserSupport)[attempt];
    if (!delivery) {
      this.#fail(UNDECODABLE_MESSAGE);
      return;
    }

    const audioTrack = this.state.menus.audio?.selected;
    this.#source = new AbortController();
    const { signal } = this.#source;
    this.#update({ position, bufferedUntil: 0, waiting: true, ended: false, failure: undefined });
    attachSource(file.id, delivery, {
      video: this.#video,
      startAt: this.#fileTime(position),
      audioTrack,
      signal,
      onMenus: (menus) => this.#update({ menus }),
      onUndecodable: () => this.#load(this.state.position, attempt + 1),
      onFailure: (message) => this.#fail(message),
    }).catch(() => this.#fail(UNREACHABLE_MESSAGE));
    this.#followElement(signal);
  }

  #followElement(signal: AbortSignal) {
    const video = this.#video;
    const on = (events: (keyof HTMLMediaElementEventMap)[], listener: () => void) => {
      for (const event of events) video.addEventListener(event, listener, { signal });
    };

    on(["canplay", "seeked"], () => {
      if (video.seeking) return;
      if (!this.#sourceReady) this.#applyPaused();
      this.#sourceReady = true;
      this.#update({ started: true, waiting: false });
    });
    on(["waiting", "seeking"], () => this.#update({ waiting: true }));
    on(["playing"], () => this.#update({ waiting: false }));
    on(["timeupdate", "progress"], () => this.#readClock());
    on(["volumechange"], () => this.#update({ volume: video.volume, muted: video.muted }));
    on(["play", "pause"], () => {
      // The element also pauses at the end of each file, where the viewer did not ask for it.
      if (!video.ended) this.#update({ paused: video.paused });
    });
    on(["play", "pause", "seeked"], () => this.#announce("milestone"));
    on(["ended"], () => this.#finishClip());
  }

  #readClock() {
    if (!this.#sourceReady) return;
    const { currentTime, duration: fileDuration, buffered } = this.#video;
    let bufferedEnd = currentTime;
    for (let range = 0; range < buffered.length; range++) {
      if (buffered.start(range) <= currentTime) bufferedEnd = buffered.end(range);
    }
    const duration = this.#version.duration || this.#versionTime(fileDuration);
    this.#update({
      duration,
      position: clamp(this.#versionTime(currentTime), duration),
      bufferedUntil: this.#versionTime(bufferedEnd),
    });

    const clipEnd = this.#clip.startInFile + this.#clip.duration;
    const isSlice = this.#clip.duration > 0 && clipEnd < fileDuration - SLICE_TOLERANCE;
    if (isSlice && currentTime >= clipEnd) this.#finishClip();
  }

  #finishClip() {
    if (this.state.ended) return;
    const { clips } = this.#version;
    const next = clips[clips.indexOf(this.#clip) + 1];
    if (next) {
      this.#load(next.startInVersion);
      return;
    }
    this.#video.pause();
    this.#update({ position: this.state.duration, paused: true, waiting: false, ended: true });
    this.#announce("milestone");
  }

  #applyPaused() {
    if (this.state.paused) {
      this.#video.pause();
      return;
    }
    this.#video.play().catch((error: DOMException) => {
      // Without a click first, browsers refuse to start. Other refusals come as element events.
      if (error.name === "NotAllowedError") this.#update({ paused: true });
    });
  }

  #fail(failure: string) {
    this.stop();
    this.#update({ failure, waiting: false });
  }

  #fileTime(position: number): number {
    return position - this.#clip.startInVersion + this.#clip.startInFile;
  }

  #versionTime(fileTime: number): number {
    return fileTime - this.#clip.startInFile + this.#clip.startInVersion;
  }

  #update(change: Partial<PlaybackState>) {
    this.state = { ...this.state, ...change };
    this.#announce("change");
  }

  #announce(event: PlaybackEvent) {
    this.#events.dispatchEvent(new Event(event));
  }
}
