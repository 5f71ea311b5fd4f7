# Every figure of the gearbox's assembly guide, as PNG and as SVG:
#   inkwright render examples/assembly-guide/guide.yaml
version: 1
models:
  - source: ../models/gearbox.step
output: figures/{name}.png,svg

figures:
  - name: overview

  # A quarter comes out, through the output shaft. By custom, shafts and keys are not cut.
  - name: section
    section:
      planes: [x=-33, -y=0]
      except: [Output shaft, Output train/Key]

  - name: exploded
    explode: 1
    callouts: true
    partsList: figures/parts.csv

  # Slide the gears and bearings onto their shafts.
  - name: step-1
    explode: 1
    callouts: true
    parts:
      "*": { hidden: true }
      "* train": { hidden: false }

  # Lower both trains into the housing.
  - name: step-2
    explode: 1
    parts:
      "*": { explode: false }
      "* train": { explode: whole, highlight: true }
      Clamp: { hidden: true }

  # Bolt on the four bearing caps.
  - name: step-3
    explode: 1
    parts:
      "*": { explode: false }
      Clamp: { explode: true, highlight: true }
