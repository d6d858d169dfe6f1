import { expect, test } from 'vitest'
import { describeInBrowser } from '../support/browser'
import * as pi from '../support/logs/pi'
import { button, eventually, homeWithTasks, serve, sharedBrowser } from './support'

describeInBrowser('the window', () => {
  const open = sharedBrowser()

  test('names an agent whose new sessions it cannot read, and gives the details', async () => {
    const { home } = homeWithTasks('Round the cart total')
    pi.writeSample(home, '/work/garden')
    const page = await open((await serve(home)).url)
    const banners = page.locator('.banners')
    await page.getByRole('heading', { level: 1 }).waitFor()
    expect(await banners.textContent()).toBe('')

    const file = pi.writeRecords(home, pi.piRecords(Array(5).fill({ type: 'hologram' })))
    await eventually(() => banners.textContent()).toContain('pi (version unknown) has sessions')
    await button(banners, 'Details').click()
    await page.getByRole('dialog').getByText(`${file}: most of its records`).waitFor()
    await page.keyboard.press('Escape')
    await button(banners, 'Hide').click()
    await eventually(() => banners.textContent()).toBe('')
  })
})
