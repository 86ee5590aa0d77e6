version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        discordgo:
          files: ["!$test", "!**/bot/discord/**"]
          deny: [{pkg: github.com/bwmarrin/discordgo, desc: only bot/discord speaks to Discord}]
        slack-go:
          files: ["!$test", "!**/bot/slack/**"]
          deny: [{pkg: github.com/slack-go/slack, desc: only bot/slack speaks to Slack}]
        bbolt:
          files: ["!$test", "!**/persist/**"]
          deny: [{pkg: go.etcd.io/bbolt, desc: only persist opens the store}]
        sim:
          files: ["**/sim/**", "!$test"]
          deny:
            - {pkg: ecobot/render, desc: sim is the bottom layer}
            - {pkg: ecobot/persist, desc: sim is the bottom layer}
            - {pkg: ecobot/bot, desc: sim is the bottom layer}
        render:
          files: ["**/render/**", "!$test"]
          list-mode: lax
          allow: [ecobot/render, ecobot/sim$, ecobot/sim/experiment$]
          deny: [{pkg: ecobot/, desc: render sees views and series and never a world}]
        persist:
          files: ["**/persist/**", "!$test"]
          list-mode: lax
          allow: [ecobot/persist]
          deny: [{pkg: ecobot/, desc: persist knows only bytes}]
        worlds:
          files: ["**/bot/**", "**/render/**", "!$test"]
          deny:
            - {pkg: ecobot/sim/ecosystem, desc: only sim/catalog names a kind of world}
            - {pkg: ecobot/sim/life, desc: only sim/catalog names a kind of world}
            - {pkg: ecobot/sim/predator, desc: only sim/catalog names a kind of world}
            - {pkg: ecobot/sim/vitality, desc: only sim/catalog names a kind of world}
        bot:
          files: ["**/bot/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/discord, desc: bot knows no platform}
            - {pkg: ecobot/bot/slack, desc: bot knows no platform}
            - {pkg: ecobot/bot/terminal, desc: bot knows no platform}
        features:
          files: ["**/bot/*/**", "!$test"]
          deny: [{pkg: ecobot/bot/internal/feature, desc: only the list in bot/features.go imports a feature}]
        core:
          files: ["**/bot/internal/**", "!**/bot/internal/{address,rig}/**", "!$test"]
          deny: [{pkg: ecobot/bot$, desc: imports go one way}]
        # Each of these keeps a row of docs/architecture.md's table from itself and from the rows below it.
        row-command:
          files: ["**/bot/internal/{command,round,deliver,feed,design,intake,gallery,channel,channel/access,reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/command$, desc: imports go one way}
        row-round:
          files: ["**/bot/internal/{round,deliver,feed,design,intake,gallery,channel,channel/access,reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/round$, desc: imports go one way}
        row-deliver:
          files: ["**/bot/internal/{deliver,feed,design,intake,gallery,channel,channel/access,reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/deliver$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/feed$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/design$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/intake$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/gallery$, desc: imports go one way}
        row-channel:
          files: ["**/bot/internal/{channel,channel/access,reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/channel$, desc: imports go one way}
        row-access:
          files: ["**/bot/internal/{channel/access,reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/channel/access$, desc: imports go one way}
        row-reply:
          files: ["**/bot/internal/{reply,channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/reply$, desc: imports go one way}
        row-record:
          files: ["**/bot/internal/{channel/record,card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/channel/record$, desc: imports go one way}
        row-card:
          files: ["**/bot/internal/{card,work,syntax,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/card$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/work$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/syntax$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/turn$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/recent$, desc: imports go one way}
        adapters:
          files: ["**/bot/discord/**", "**/bot/slack/**", "**/bot/terminal/**", "**/bot/web/**", "!$test"]
          list-mode: lax
          allow: [ecobot/bot$, ecobot/bot/screen$, ecobot/bot/chat, ecobot/bot/internal, ecobot/bot/slack/internal, ecobot/persist$, ecobot/sim$]
          deny: [{pkg: ecobot/, desc: adapters translate and deliver and decide nothing}]

issues:
  max-same-issues: 0

formatters:
  enable: [gofmt]
