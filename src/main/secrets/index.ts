export { MASK } from './found'
export { distinctSecrets, type MaskedSecret, maskSecrets } from './mask'
