# Four BMAD stories: 2-1 has honest artifacts, 2-2 has false ones, 2-3 has a malformed one, and 2-4 is yet to be written.
title: Loyalty points
commands:
  action: action
  check: check
  check-json: check --format json
  story-prepare: story prepare 2-1 2-4
  story-prepare-refused: story prepare 2-3
  story-prepare-bad-key: story prepare points
  story-verify: story verify 2-1 2-2 2-3 points
  story-verify-json: story verify 2-1 --after builder --format json
  story-reconcile: story reconcile 2-1
  story-reconcile-write: story reconcile 2-1 --write --format json
  story-reconcile-refused: story reconcile 2-2 2-3 2-4 --format json
