export const DEMO_KEY_FILE = 'demo.key';

export const DEMO = {
  account: 'demo',
  mailbox: 'invoices',
  document: 'inv-1001',
  /** A name that can never resolve. Only the sample's own webhook is routed from it to the sample's receiver. */
  origin: 'http://sample.hookyard.invalid',
  invoice: '{"number":"1001","total":19.50,"Items":[{"sku":"A","total":7.00},{"sku":"B","total":12.50}]}',
};
