validationRules:
  standard: wcag22aa     # wcag21aa, wcag22aaa, en301549, ada
  gateOn: new            # all, or only what the baseline lacks
  blockOn:               # any one blocks; also wcagLevel: AA, rule: ID
    - severity: critical
    - change: regressed
  warnOn:
    - severity: moderate
  minimumScore: 80       # for each file
  severity: {heading-order: low}
  fixes: {color-contrast: suggest}   # auto, suggest, plan, off
  exclude: [legacy/**]
  ignore:                # by rule, selector, role and path
    - {selector: .flourish, reason: Decoration}
  environments:
    production: {gateOn: all}
  modules:
    checkout/**: {minimumScore: 100}
