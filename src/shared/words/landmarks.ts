/** The headings by which a note is read back. A note's title comes before its marker, as agents name sessions by it. */
export const LANDMARKS = {
  en: { title: 'Handoff', goal: 'Goal', earlier: 'Earlier', constraints: 'Constraints', changes: 'Changes' },
  zh: { title: '交接', goal: '目标', earlier: '此前', constraints: '约束', changes: '改动' },
}
