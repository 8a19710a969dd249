#!/bin/sh
# The figures and tables of paper.tex, from the studies of bridge-and-gap and navigators.
tiltlab plot bridge.tiltlab --kind heatmap --metric completed --x caution --y braking \
    --rows stage.gap --columns stage.width --numbers --legend right --preset ieee-wide -o heatmap.pdf
tiltlab plot bridge.tiltlab --kind line --metric completed --x stage.width --series braking \
    --columns stage.gap --letters --percent y --preset ieee-wide -o line.pdf
tiltlab plot bridge.tiltlab --kind tradeoff --x seconds --y completed --series braking --successes \
    --panel none --numbers --preset ieee -o tradeoff.pdf
tiltlab plot navigators.tiltlab --kind ranking --metric completed --preset ieee -o ranking.pdf
tiltlab rank navigators.tiltlab --metric completed --table ranking --format booktabs \
    --caption 'Success over 16 stages, with 95% intervals' --label tab:ranking -o ranking.tex
tiltlab compare navigators.tiltlab --metric completed --within none --baseline straight --format booktabs \
    --label tab:baseline -o baseline.tex
