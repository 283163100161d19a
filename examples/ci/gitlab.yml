# Add to .gitlab-ci.yml. Set the CI variable SFSAUDIT_SOURCE to what pip should install: a wheel,
# or git+URL@TAG of your clone of sfsaudit.
sfsaudit:
  image: python:3.13
  script:
    - pip install "$SFSAUDIT_SOURCE"
    - sfsaudit lint reports --output gitlab:code-quality.json --output junit:junit.xml
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
      junit: junit.xml
