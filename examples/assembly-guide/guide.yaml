# The gearbox's assembly manual, and three figures with the same item numbers:
#   inkwright render examples/assembly-guide/guide.yaml
# `inkwright manual gearbox.step --save guide.yaml` writes a plan to start from. What is left out here, such as the
# views and each part's way in, is decided at every run.
version: 1
models:
  - source: ../models/gearbox.step
output: figures/{name}.pdf

items:
  - { number: 1, part: Housing, partNumber: GB-100 }
  - { number: 2, part: Input shaft, partNumber: GB-210 }
  - { number: 3, part: Pinion, partNumber: GB-211 }
  - { number: 4, part: Pulley, partNumber: GB-212 }
  - { number: 5, part: Key, name: Parallel key }
  - { number: 6, part: Bearing, name: Ball bearing }
  - { number: 7, part: Output shaft, partNumber: GB-220 }
  - { number: 8, part: Gear wheel, partNumber: GB-221 }
  - { number: 9, part: Bearing cap, partNumber: GB-110 }

manual:
  title: Gearbox
  steps:
    - text: Fit the key, and press the pinion over it.
      builds: Input train
      add: [Input shaft, "Input train/Key#1", Pinion]
    - text: Press on the inner rings only.
      builds: Input train
      add: [Input train/Bearing]
    - builds: Input train
      add: ["Input train/Key#2", Pulley]

    - text: Fit the key, and press the wheel over it.
      builds: Output train
      add: [Output shaft, "Output train/Key#1", Gear wheel]
    - builds: Output train
      add: [Output train/Bearing, "Output train/Key#2"]

    - text: Bring the teeth into mesh.
      builds: Gears
      add: [Output train, Input train]
    - text: Lower both trains together, until the bearings sit in their saddles.
      add: [Housing, Gears]
    - text: Tighten the bolts evenly, and check that the shafts turn freely.
      add: [Bearing cap, Washer M5, Bolt M5x24]
    - add: [Drain plug]

figures:
  - name: overview
    output: figures/{name}.svg

  # A quarter comes out, through the output shaft. By custom, shafts and keys are not cut.
  - name: section
    output: figures/{name}.svg
    section:
      planes: [x=-33, -y=0]
      except: [Output shaft, Output train/Key]

  - name: exploded
    output: figures/{name}.svg
    explode: 1
    callouts: true
    partsList: figures/parts.csv
