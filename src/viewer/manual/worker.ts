import { expose } from 'comlink';
import { ViewerEngine } from '../engine/engine.js';
import { openRecording } from '../engine/recorded.js';

self.onmessage = ({ ports: [port] }): void => expose(new ViewerEngine(openRecording), port);
