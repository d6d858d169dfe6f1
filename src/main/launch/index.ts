export { findTerminals, type LaunchPlan, planDirectRun, planLaunch } from './plan'
export { findProgram } from './programs'
export { LAUNCH_DEADLINE_MS, launch } from './spawn'
export { hasDisplay } from './terminals'
