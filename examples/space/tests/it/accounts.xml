<?xml version="1.0" encoding="UTF-8"?>
<accounts version="1">
  <account id="1" name="Comète" rating="420" sessions="2" destroyed="1" lost="3"/>
  <account id="2" name="&lt;Red &amp; &quot;Five&quot;&gt;" rating="900" sessions="1" destroyed="0" lost="0"/>
</accounts>
