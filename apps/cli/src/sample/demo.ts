export const DEMO_KEY_FILE = 'demo.key';

export const DEMO = {
  account: 'demo',
  mailbox: 'invoices',
  document: 'inv-1001',
  /** This host name never resolves. The sender routes it to the sample's receiver, for the sample's webhook only. */
  origin: 'http://sample.hookyard.invalid',
  invoice: '{"number":"1001","total":19.50,"Items":[{"sku":"A","total":7.00},{"sku":"B","total":12.50}]}',
};
