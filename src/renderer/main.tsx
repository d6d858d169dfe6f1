import './styles/index.css'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { listenForShortcuts } from './actions/commands'
import { connect } from './actions/connect'
import { followLooks } from './actions/glance'
import { App } from './app'
import { keepDocumentInStep } from './document'
import { ErrorBoundary } from './ui/error-boundary'

keepDocumentInStep()
listenForShortcuts()
followLooks()
connect()

const root = document.getElementById('root')
if (root) {
  createRoot(root).render(
    <StrictMode>
      <ErrorBoundary>
        <App />
      </ErrorBoundary>
    </StrictMode>,
  )
}
