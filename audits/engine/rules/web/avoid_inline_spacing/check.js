const SPACING = ["letter-spacing", "word-spacing", "line-height"];

Object.assign(RULES["avoid-inline-spacing"], { selector: "[style]", isSuspect: (element) => SPACING.some((it) => inlineStyleOf(element)?.getPropertyPriority(it)) });
