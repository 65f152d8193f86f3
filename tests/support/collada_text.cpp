#include "tests/support/collada_text.h"

#include <algorithm>

#include <fmt/format.h>

namespace fitgate::testing {
namespace {

std::string collada_source(const char* id, const std::string& values, const char* type, int stride,
                           const char* params) {
    const auto count = std::ranges::count(values, ' ') + 1;
    return fmt::format(
        R"(<source id="{0}"><{1}_array id="{0}-a" count="{2}">{3}</{1}_array><technique_common>
           <accessor source="#{0}-a" count="{4}" stride="{5}">{6}</accessor></technique_common></source>)",
        id, type, count, values, count / stride, stride, params);
}

}  // namespace

std::string collada_text(const std::string& interpolation) {
    const std::string still = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
    const char* xyz = R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)";
    const char* matrix = R"(<param name="TRANSFORM" type="float4x4"/>)";
    return fmt::format(
        R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="mesh"><mesh>{}
  <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_controllers><controller id="skin"><skin source="#mesh">{}{}{}
  <joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
  <vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/>
    <input semantic="WEIGHT" source="#weights" offset="1"/><vcount>
      1 1 1</vcount><v>
      0 0 0 0 0 0</v></vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="rise">{}{}{}
  <sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#places"/>
    <input semantic="INTERPOLATION" source="#ways"/></sampler><channel source="#keys" target="rig_elbow/transform"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
  <node id="rig_elbow" name="elbow" sid="elbow" type="JOINT"><matrix sid="transform">{}</matrix></node>
  <node id="holder" name="sleeve"><instance_controller url="#skin"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)",
        collada_source("points", "100 0 50 0 100 0 0 0 100", "float", 3, xyz),
        collada_source("joints", "elbow", "Name", 1, R"(<param name="JOINT" type="name"/>)"),
        collada_source("binds", still, "float", 16, matrix),
        collada_source("weights", "1", "float", 1, R"(<param name="WEIGHT" type="float"/>)"),
        collada_source("times", "0 1", "float", 1, R"(<param name="TIME" type="float"/>)"),
        collada_source("places", still + " 1 0 0 0 0 1 0 0 0 0 1 100 0 0 0 1", "float", 16, matrix),
        collada_source("ways", interpolation + " " + interpolation, "Name", 1,
                       R"(<param name="INTERPOLATION" type="name"/>)"),
        still);
}

}  // namespace fitgate::testing
