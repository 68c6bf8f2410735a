import { parentPort, workerData } from 'node:worker_threads';
import { work } from './read-files.js';

parentPort?.postMessage(await work(workerData));
