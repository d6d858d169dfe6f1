import { type PointerEvent, type ReactNode, useState } from 'react'
import type { ContextPoint } from '../../shared/facts'
import { formatCompact, formatNumber } from '../format'
import { words } from '../language'

const HEADROOM = 1.15
/** A window far above the curve would flatten it, so it is then only named. */
const WINDOW_DRAWN_WITHIN = 3
const MOST_NUMBERED = 12

/** The plot is drawn in percentages and stretched to fit; its labels are HTML, which does not stretch. */
export function ContextChart({ points }: { points: ContextPoint[] }): ReactNode {
  const [pointedAt, setPointedAt] = useState<ContextPoint | null>(null)
  const first = points[0]?.step ?? 0
  const span = (points.at(-1)?.step ?? 0) - first || 1
  const peak = points.reduce((most, point) => Math.max(most, point.tokens), 1)
  const modelWindow = points.findLast((point) => point.window !== null)?.window ?? null
  const limit = modelWindow !== null && modelWindow <= peak * WINDOW_DRAWN_WITHIN ? modelWindow : null
  const top = Math.max(peak, limit ?? 0) * HEADROOM
  const x = (point: ContextPoint): number => ((point.step - first) / span) * 100
  const y = (tokens: number): number => 100 - (tokens / top) * 100
  const curve = points.map((point) => `${x(point)},${y(point.tokens)}`).join(' ')
  const marks = points.filter((point) => point.compaction !== null)

  const follow = (event: PointerEvent): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect()
    const distance = (point: ContextPoint): number => Math.abs(x(point) - ((event.clientX - left) / width) * 100)
    setPointedAt(points.reduce((nearest, point) => (distance(point) < distance(nearest) ? point : nearest)))
  }
  const caption = [
    words.chart.peak(formatCompact(peak)),
    modelWindow !== null && words.chart.window(formatCompact(modelWindow)),
    words.chart.steps(points.at(-1)?.step ?? 0),
  ]
    .filter(Boolean)
    .join(' · ')

  return (
    <figure className="chart">
      <figcaption className="sourced">
        <span className="section-title grow">{words.chart.title}</span>
        <span className="muted small">
          {pointedAt ? words.chart.point(pointedAt.step, formatNumber(pointedAt.tokens)) : caption}
        </span>
      </figcaption>
      <div className="plot" onPointerMove={follow} onPointerLeave={() => setPointedAt(null)}>
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          role="img"
          aria-label={`${words.chart.title}: ${caption}`}
        >
          <polygon className="plot-area" points={`0,100 ${curve} 100,100`} />
          <polyline className="plot-line" points={curve} />
          {limit !== null && <line className="plot-limit" x1={0} x2={100} y1={y(limit)} y2={y(limit)} />}
        </svg>
        {marks.map((point) => (
          <span key={point.step} className="plot-mark" style={{ left: `${x(point)}%` }}>
            {marks.length <= MOST_NUMBERED && <span>{(point.compaction ?? 0) + 1}</span>}
          </span>
        ))}
        {pointedAt && (
          <span className="plot-dot" style={{ left: `${x(pointedAt)}%`, top: `${y(pointedAt.tokens)}%` }} />
        )}
      </div>
    </figure>
  )
}
