<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{tests}}" failures="{{failures}}" errors="0" time="{{seconds}}">
  <testsuite name="{{suite}}" tests="{{tests}}" failures="{{failures}}" errors="0" skipped="{{skipped}}" time="{{seconds}}">
    {{#cases}}
    <testcase name="{{id}}" classname="{{contract}}.{{kind}}" time="{{seconds}}">
      {{#failure}}
      <failure type="{{failure}}" message="{{message}}">{{details}}</failure>
      {{/failure}}
      {{#is_skipped}}
      <skipped message="{{message}}">{{details}}</skipped>
      {{/is_skipped}}
    </testcase>
    {{/cases}}
  </testsuite>
</testsuites>
