import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { errorCode, TrailError } from '../common/errors.js';

export function isLoopback(host: string): boolean {
  const name = host.replace(/^\[|\]$/g, '').toLowerCase();
  return isIP(name) ? name === '::1' || name.startsWith('127.') : name === 'localhost' || name.endsWith('.localhost');
}

/** Takes the port before any long work, so that a taken one is reported at once. */
export async function listen(host: string, port: number): Promise<{ server: Server; origin: string }> {
  const server = createServer().listen(port, host);
  try {
    await once(server, 'listening');
  } catch (error) {
    const code = errorCode(error);
    if (code === 'EADDRINUSE')
      throw new TrailError(`Port ${port} is already in use.`, `Choose another, such as --port ${port + 1}.`);
    if (code === 'EACCES') throw new TrailError(`Port ${port} is reserved.`, 'Choose one above 1023 with --port.');
    throw new TrailError(
      `Cannot listen on "${host}" (${code}).`,
      'Give --host an address of this machine, such as 127.0.0.1.',
    );
  }
  const address = server.address() as AddressInfo;
  return { server, origin: `http://${isIP(host) === 6 ? `[${host}]` : host}:${address.port}` };
}
