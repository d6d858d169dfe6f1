import { connectToWorker } from '../../../tasks'
import { startWebHost } from '../../web'
import { print } from '../output'

export async function serve({ port, demo }: { port?: number; demo?: boolean }): Promise<void> {
  const connection = connectToWorker({ demo })
  try {
    const host = await startWebHost(connection, { port })
    print(`Carryover is at ${host.url}`, 'Press Ctrl-C to stop.')
    // Under npm one Ctrl-C arrives more than once, and a repeat must not cut the clearing up short.
    await new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve))
    await host.close()
  } finally {
    await connection.close()
  }
}
