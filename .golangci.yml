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
        gradebook:
          files: ["**/gradebook/**", "!$test"]
          list-mode: lax
          allow: [ecobot/sim$]
          deny: [{pkg: ecobot/, desc: gradebook knows only names and scores}]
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
        # Each of these keeps a row of docs/architecture.md's table from itself and from the rows below it.
        row-port:
          files: ["**/bot/internal/{port,command,look,species,round,play,room,upload,action,homework,feed,deliver,session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot$, desc: imports go one way}
            - {pkg: ecobot/bot/internal/port, desc: imports go one way}
        row-command:
          files: ["**/bot/internal/{command,look,species,round,play,room,upload,action,homework,feed,deliver,session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/command, desc: imports go one way}
        row-looks:
          files: ["**/bot/internal/{look,species,round,play,room,upload,action,homework,feed,deliver,session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/look, desc: imports go one way}
            - {pkg: ecobot/bot/internal/species, desc: imports go one way}
        row-features:
          files: ["**/bot/internal/{round,play,room,upload,action,homework,feed,deliver,session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/round, desc: imports go one way}
            - {pkg: ecobot/bot/internal/play, desc: imports go one way}
            - {pkg: ecobot/bot/internal/room, desc: imports go one way}
            - {pkg: ecobot/bot/internal/upload, desc: imports go one way}
        row-changes:
          files: ["**/bot/internal/{action,homework,feed,deliver,session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/action, desc: imports go one way}
            - {pkg: ecobot/bot/internal/homework, desc: imports go one way}
            - {pkg: ecobot/bot/internal/feed, desc: imports go one way}
            - {pkg: ecobot/bot/internal/deliver, desc: imports go one way}
        row-session:
          files: ["**/bot/internal/{session,access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/session, desc: imports go one way}
        row-access:
          files: ["**/bot/internal/{access,reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/access, desc: imports go one way}
        row-reply:
          files: ["**/bot/internal/{reply,record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/reply, desc: imports go one way}
        row-basics:
          files: ["**/bot/internal/{record,work,syntax,chat,turn,recent}/*.go", "!$test"]
          deny:
            - {pkg: ecobot/bot/internal/record, desc: imports go one way}
            - {pkg: ecobot/bot/internal/work, desc: imports go one way}
            - {pkg: ecobot/bot/internal/syntax, desc: imports go one way}
            - {pkg: ecobot/bot/internal/chat, desc: imports go one way}
            - {pkg: ecobot/bot/internal/turn, desc: imports go one way}
            - {pkg: ecobot/bot/internal/recent, desc: imports go one way}
        adapters:
          files: ["**/bot/discord/**", "**/bot/slack/**", "**/bot/terminal/**", "!$test"]
          list-mode: lax
          allow: [ecobot/bot$, ecobot/bot/internal, ecobot/bot/slack/internal, ecobot/persist$, ecobot/sim$]
          deny: [{pkg: ecobot/, desc: adapters translate and deliver and decide nothing}]

issues:
  max-same-issues: 0

formatters:
  enable: [gofmt]
